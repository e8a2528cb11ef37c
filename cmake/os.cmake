# All that differs by system. It alone is compiled with the C library's extensions in view.
if(WIN32)
  set(os_family windows)
else()
  set(os_family posix)
  find_package(Iconv REQUIRED)
endif()

file(GLOB os_sources CONFIGURE_DEPENDS src/os/*.c src/os/${os_family}/*.c)
add_library(wavegrid_os STATIC ${os_sources})
target_include_directories(wavegrid_os PUBLIC src)
target_compile_definitions(wavegrid_os PRIVATE _GNU_SOURCE PUBLIC _FILE_OFFSET_BITS=64)
target_link_libraries(wavegrid_os PRIVATE Threads::Threads $<TARGET_NAME_IF_EXISTS:Iconv::Iconv>)
wavegrid_warnings(wavegrid_os)

if(WIN32)
  # MinGW's own printf and strtod follow C11, where the system's older ones do not.
  target_compile_definitions(wavegrid_os PUBLIC __USE_MINGW_ANSI_STDIO=1)
  # Programs get the manifest that makes their arguments UTF-8, and as much stack as on Linux.
  enable_language(RC)
  set(resources ${PROJECT_SOURCE_DIR}/src/os/windows/program.rc)
  set_source_files_properties(${resources} PROPERTIES OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/src/os/windows/program.manifest)
  target_sources(wavegrid_os INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${resources}>)
  target_link_options(wavegrid_os INTERFACE LINKER:--stack,8388608)
endif()
