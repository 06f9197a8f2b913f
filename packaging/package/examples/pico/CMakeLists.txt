# cmake -B build -DPICO_BOARD=pico2 && cmake --build build
cmake_minimum_required(VERSION 3.14)
include("$ENV{PICO_SDK_PATH}/external/pico_sdk_import.cmake")
project(monitor C CXX ASM)
pico_sdk_init()

add_executable(monitor main.c)
pico_add_extra_outputs(monitor)

add_subdirectory(../.. bregman)
target_link_libraries(monitor pico_stdlib bregman::bregman)
