// Part of bregman.hpp: the three small families.
