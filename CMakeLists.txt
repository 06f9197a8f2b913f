# For FetchContent and add_subdirectory: builds the archive with Cargo, and gives bregman::bregman.
# A project with no Rust uses the release package or a bundle instead: see docs/linking.md.
cmake_minimum_required(VERSION 3.14...3.25)
project(bregman LANGUAGES C)

set(BREGMAN_TARGET "" CACHE STRING "The Rust target; if empty, the compiler is asked")
set(BREGMAN_CPU "" CACHE STRING "The processor, as rustc names it")
set(BREGMAN_PARTS "" CACHE STRING "The parts to build, such as scores,monitor; if empty, all")
option(BREGMAN_OPTIMIZE_FOR_SIZE "Optimise bregman for size, not speed" OFF)

find_program(BREGMAN_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin"
  NO_CMAKE_FIND_ROOT_PATH)
if(NOT BREGMAN_CARGO)
  message(FATAL_ERROR "Building bregman from source needs Rust: install it from https://rustup.rs, "
    "or use the release package.")
endif()

string(REPLACE ";" "," parts "${BREGMAN_PARTS}")
set(dist "${CMAKE_COMMAND}" -E env "CARGO_TARGET_DIR=${PROJECT_BINARY_DIR}/cargo"
  "BREGMAN_PARTS=${parts}" "${BREGMAN_CARGO}" xtask dist)
file(GLOB_RECURSE sources src/*.rs xtask/src/*.rs include/*)

if(BREGMAN_TARGET)
  set(options --target "${BREGMAN_TARGET}")
  set(probe "")
else()
  include(cmake/probe.cmake)
  set(options --read-probe $<TARGET_OBJECTS:bregman_probe>)
  set(probe bregman_probe $<TARGET_OBJECTS:bregman_probe>)
endif()
if(BREGMAN_CPU)
  list(APPEND options --cpu "${BREGMAN_CPU}")
endif()
if(BREGMAN_OPTIMIZE_FOR_SIZE)
  list(APPEND options --size)
endif()

set(bundle "${PROJECT_BINARY_DIR}/bundle")
set(archive "${bundle}/lib/libbregman.a")
if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
  set(archive "${bundle}/lib/bregman.lib")
endif()
add_custom_command(
  OUTPUT "${archive}" "${bundle}/include/bregman.h"
  COMMAND ${dist} ${options} --out "${bundle}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  DEPENDS ${sources} ${probe} build.rs Cargo.toml Cargo.lock
  COMMENT "Building bregman's archive"
  USES_TERMINAL VERBATIM)
add_custom_target(bregman_archive ALL DEPENDS "${archive}")

# The bundle's header refuses any file whose flags the archive does not suit.
file(MAKE_DIRECTORY "${bundle}/include")
add_library(bregman STATIC IMPORTED GLOBAL)
set_target_properties(bregman PROPERTIES
  IMPORTED_LOCATION "${archive}"
  INTERFACE_INCLUDE_DIRECTORIES "${bundle}/include")
add_dependencies(bregman bregman_archive)
add_library(bregman::bregman ALIAS bregman)
