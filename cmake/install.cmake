# No installed file names the prefix, so `cmake --install --prefix` works and the result can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS wavegrid)
install(TARGETS wavegrid_shared EXPORT wavegrid)
install(DIRECTORY include/wavegrid TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wavegrid)
install(EXPORT wavegrid NAMESPACE wavegrid:: FILE wavegridConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(wavegridConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wavegridConfigVersion.cmake DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_libdir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_includedir)
configure_file(cmake/wavegrid.pc.in wavegrid.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/wavegrid.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The program writes these two from its table of options.
add_custom_command(
  OUTPUT wavegrid.1 wavegrid.bash
  COMMAND wavegrid --generate man > wavegrid.1
  COMMAND wavegrid --generate bash > wavegrid.bash
  DEPENDS wavegrid
  VERBATIM)
add_custom_target(wavegrid_documents ALL DEPENDS wavegrid.1 wavegrid.bash)
install(FILES ${PROJECT_BINARY_DIR}/wavegrid.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/wavegrid.bash RENAME wavegrid
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# What scripts/run builds: all that is installed and the lesson, but no tests.
add_custom_target(wavegrid_product)
add_dependencies(wavegrid_product wavegrid wavegrid_shared wavegrid_documents wavegrid-lesson)

# Laid out as in the source, so that the pages' links and examples hold.
install(DIRECTORY docs assets TYPE DOC)
install(FILES README.md TYPE DOC)
install(FILES LICENSE RENAME copyright TYPE DOC)
