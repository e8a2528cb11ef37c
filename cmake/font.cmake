# Sets `font_source` to a C file that holds DejaVu Sans, so that pictures have the same letters on every machine.
find_file(WAVEGRID_FONT DejaVuSans.ttf REQUIRED DOC "The TrueType font of titles and labels"
          PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/dejavu share/fonts/TTF)

set(font_source ${PROJECT_BINARY_DIR}/embedded_font.c)
if(NOT WAVEGRID_FONT STREQUAL WAVEGRID_EMBEDDED_FONT OR ${WAVEGRID_FONT} IS_NEWER_THAN ${font_source})
  file(READ ${WAVEGRID_FONT} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(WRITE ${font_source} "#include \"core/embedded.h\"\n\nconst char embedded_font[] = \"${escaped}\";\n")
  set(WAVEGRID_EMBEDDED_FONT ${WAVEGRID_FONT} CACHE INTERNAL "")
endif()
set_source_files_properties(${font_source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

find_path(STB_INCLUDE_DIR stb_truetype.h REQUIRED PATH_SUFFIXES stb)
