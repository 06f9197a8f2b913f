if(NOT CONFIG_BREGMAN)
  return()
endif()

add_subdirectory(.. package)

# Not zephyr_library_import, which would link the whole archive.
zephyr_link_libraries(bregman::bregman)

# Zephyr 3 names these libraries before a module's, which is too early for the linker.
if(CONFIG_PICOLIBC OR CONFIG_NEWLIB_LIBC)
  target_link_libraries(bregman::bregman INTERFACE c)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_link_libraries(bregman::bregman INTERFACE gcc)
endif()
