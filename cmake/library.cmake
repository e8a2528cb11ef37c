# libwavegrid.so, from the same objects as the static library.
include(GNUInstallDirs)

add_library(wavegrid_shared SHARED $<TARGET_OBJECTS:wavegrid_internal>)
target_link_libraries(wavegrid_shared PRIVATE wavegrid_internal)
target_include_directories(wavegrid_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Hidden visibility covers our own symbols; the script also hides those of a statically linked shaderc.
set(exports ${PROJECT_SOURCE_DIR}/cmake/wavegrid.map)
if(APPLE)
  target_link_options(wavegrid_shared PRIVATE "LINKER:-exported_symbol,_wg_*")
else()
  target_link_options(wavegrid_shared PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed
                      $<$<NOT:$<BOOL:${WAVEGRID_SANITIZE}>>:LINKER:--no-undefined>)
endif()
set_target_properties(wavegrid_shared PROPERTIES OUTPUT_NAME wavegrid EXPORT_NAME wavegrid
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
