# Benchmarks that `wavegrid bench` cannot make. They are built with the tests, and never run by them.
add_executable(formula_latency ${CMAKE_CURRENT_LIST_DIR}/formula_latency.c)
target_link_libraries(formula_latency PRIVATE wavegrid_internal)
add_executable(formula_thickness ${CMAKE_CURRENT_LIST_DIR}/formula_thickness.c)
target_link_libraries(formula_thickness PRIVATE test_support)
