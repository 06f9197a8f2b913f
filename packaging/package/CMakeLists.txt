# Gives bregman::bregman to add_subdirectory and FetchContent, and is an ESP-IDF component.
if(COMMAND idf_component_register)
  # ESP-IDF's first pass, which has no compiler, returns from this call.
  idf_component_register(INCLUDE_DIRS include)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/lib/cmake/bregman/bregman-config.cmake")
if(NOT TARGET bregman::bregman)
  message(FATAL_ERROR "${bregman_NOT_FOUND_MESSAGE}")
endif()

if(COMMAND idf_component_register)
  target_link_libraries(${COMPONENT_LIB} INTERFACE bregman::bregman)
endif()
