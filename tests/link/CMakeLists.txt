# A user's project: builds bregman from REPOSITORY if that is set, and otherwise finds a bundle.
cmake_minimum_required(VERSION 3.14)
project(score C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(bregman GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(bregman)
else()
  find_package(bregman 0.1 REQUIRED)
endif()

add_executable(score score.c)
target_link_libraries(score PRIVATE bregman::bregman)
