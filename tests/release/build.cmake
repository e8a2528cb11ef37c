# A program written against release 1.0, for test_library.py.
add_executable(release_client ${CMAKE_CURRENT_LIST_DIR}/client.c ${sanitizer_defaults})
target_link_libraries(release_client PRIVATE wavegrid_shared m)
wavegrid_warnings(release_client)
