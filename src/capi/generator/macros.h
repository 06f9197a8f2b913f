/**
 * The elements of `workspace` that any function needs for points of `dimension` coordinates and
 * `count` flats. Give a count of 0 to size it for functions that take no flats.
 *
 * A workspace needs no setting up, keeps nothing between calls, and overlaps no other buffer.
 */
#define BREGMAN_WORKSPACE_LENGTH(dimension, count) ((size_t)(dimension) * ((size_t)(count) + 12))
