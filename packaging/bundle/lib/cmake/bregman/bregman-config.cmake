# find_package(bregman) gives bregman::bregman. Its header refuses flags that the archive does not suit.
if(NOT TARGET bregman::bregman)
  get_filename_component(bregman_BUNDLE "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(bregman::bregman STATIC IMPORTED)
  set_target_properties(bregman::bregman PROPERTIES
    IMPORTED_LOCATION "${bregman_BUNDLE}/lib/@ARCHIVE@"
    INTERFACE_INCLUDE_DIRECTORIES "${bregman_BUNDLE}/include")
endif()
