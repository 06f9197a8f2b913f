# For FetchContent and add_subdirectory: builds the archive with Cargo, and gives bregman::bregman.
# A project with no Rust uses a bundle and find_package instead: see docs/linking.md.
cmake_minimum_required(VERSION 3.14...3.25)
project(bregman LANGUAGES C)

include(cmake/bregman-probe.cmake)
option(BREGMAN_OPTIMIZE_FOR_SIZE "Optimise bregman for size, not speed" OFF)

find_program(BREGMAN_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT BREGMAN_CARGO)
  message(FATAL_ERROR "Building bregman from source needs Rust: install it from https://rustup.rs, "
    "or use a bundle with find_package(bregman).")
endif()

set(triple "${BREGMAN_TARGET}")
set(cpu "${BREGMAN_CPU}")
if(NOT triple)
  bregman_probe(fits)
  if(fits MATCHES "^([^ ]+) ([^;]+)")
    set(triple "${CMAKE_MATCH_1}")
    if(NOT cpu AND NOT CMAKE_MATCH_2 STREQUAL "generic")
      set(cpu "${CMAKE_MATCH_2}")
    endif()
  elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "bregman cannot tell the Rust target from the compiler. ${bregman_HINT}.")
  endif()
endif()

set(options)
if(triple)
  list(APPEND options --target "${triple}")
endif()
if(cpu)
  list(APPEND options --cpu "${cpu}")
endif()
if(BREGMAN_OPTIMIZE_FOR_SIZE)
  list(APPEND options --size)
endif()

set(bundle "${PROJECT_BINARY_DIR}/bundle")
file(GLOB_RECURSE sources src/*.rs xtask/src/*.rs)
add_custom_command(
  OUTPUT "${bundle}/lib/libbregman.a"
  COMMAND "${CMAKE_COMMAND}" -E env "CARGO_TARGET_DIR=${PROJECT_BINARY_DIR}/cargo"
    "${BREGMAN_CARGO}" xtask dist ${options} --out "${bundle}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  DEPENDS ${sources} build.rs Cargo.toml Cargo.lock
  VERBATIM)
add_custom_target(bregman_archive ALL DEPENDS "${bundle}/lib/libbregman.a")

add_library(bregman STATIC IMPORTED GLOBAL)
set_target_properties(bregman PROPERTIES
  IMPORTED_LOCATION "${bundle}/lib/libbregman.a"
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include")
add_dependencies(bregman bregman_archive)
add_library(bregman::bregman ALIAS bregman)
