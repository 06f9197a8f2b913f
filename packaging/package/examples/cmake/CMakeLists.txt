# For any toolchain file, such as the cmake/gcc-arm-none-eabi.cmake that STM32CubeMX writes.
cmake_minimum_required(VERSION 3.14)
project(monitor C)

add_executable(monitor main.c)

add_subdirectory(../.. bregman)
target_link_libraries(monitor bregman::bregman)
