# Builds the example against an installed Wavegrid.
cmake_minimum_required(VERSION 3.16)
project(first C)

find_package(wavegrid 1.0 REQUIRED)
add_executable(first first.c)
target_link_libraries(first PRIVATE wavegrid::wavegrid)
