# The object library bregman_probe, whose symbol names the archive that suits the project. It is
# compiled in the build itself, so CMake evaluates the project's generator expressions for it.
add_custom_command(
  OUTPUT "${PROJECT_BINARY_DIR}/probe.c"
  COMMAND ${dist} --write-probe "${PROJECT_BINARY_DIR}/probe.c"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  DEPENDS ${sources}
  COMMENT "Building bregman's archiver"
  USES_TERMINAL VERBATIM)
add_library(bregman_probe OBJECT "${PROJECT_BINARY_DIR}/probe.c")
if(CMAKE_CROSSCOMPILING)
  target_compile_definitions(bregman_probe PRIVATE BREGMAN_CROSS_COMPILING)
endif()
if(CMAKE_SYSTEM_NAME MATCHES "^Generic" AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # A compiler for Linux can also build bare-metal programs.
  target_compile_options(bregman_probe PRIVATE -U__linux__)
endif()

# Gives the probe the options of the first target in or below `directory` that links bregman,
# including those that it takes from interface targets.
function(bregman_follow_first_user directory)
  set(directories "${directory}")
  while(directories)
    list(POP_FRONT directories directory)
    get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_target_property(libraries ${target} LINK_LIBRARIES)
      if(libraries MATCHES "(^|;)(bregman::)?bregman(;|$)")
        target_compile_options(bregman_probe PRIVATE "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>")
        return()
      endif()
    endforeach()
    get_directory_property(below DIRECTORY "${directory}" SUBDIRECTORIES)
    list(APPEND directories ${below})
  endwhile()
endfunction()

if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.19)
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL bregman_follow_first_user "${CMAKE_SOURCE_DIR}")
endif()
