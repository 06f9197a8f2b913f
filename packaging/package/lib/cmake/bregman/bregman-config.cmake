# find_package(bregman) gives bregman::bregman. Only the architecture is decided here, so it does not
# matter where the project keeps the core's flags.
function(bregman_import root)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/bregman")
  set(source "${folder}/architecture.c")
  if(NOT CMAKE_C_COMPILER_LOADED)
    string(APPEND source "pp")
  endif()
  configure_file("${root}/lib/architecture.h" "${source}" COPYONLY)
  try_compile(bregman_compiled "${folder}" "${source}" OUTPUT_VARIABLE errors)

  if(NOT errors MATCHES "bregman_folder_([a-z0-9]+)")
    set(bregman_NOT_FOUND_MESSAGE "bregman could not run the compiler:\n${errors}" PARENT_SCOPE)
  elseif(CMAKE_MATCH_1 STREQUAL "none")
    set(bregman_NOT_FOUND_MESSAGE "@NO_ARCHIVE@" PARENT_SCOPE)
  else()
    add_library(bregman::bregman STATIC IMPORTED GLOBAL)
    set_target_properties(bregman::bregman PROPERTIES
      IMPORTED_LOCATION "${root}/lib/${CMAKE_MATCH_1}/libbregman.a"
      INTERFACE_INCLUDE_DIRECTORIES "${root}/include")
  endif()
endfunction()

if(NOT TARGET bregman::bregman)
  get_filename_component(bregman_PACKAGE "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  bregman_import("${bregman_PACKAGE}")
endif()
if(NOT TARGET bregman::bregman)
  set(bregman_FOUND FALSE)
endif()
