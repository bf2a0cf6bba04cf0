# Writes OUTPUT, a C file whose array TABLE holds each of FILES (paths under FOLDER) as an rw_source.
set(arrays "")
set(rows "")
set(index 0)
foreach(name IN LISTS FILES)
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  string(APPEND arrays "static const char text_${index}[] = {${bytes}};\n")
  string(APPEND rows "    {.name = \"${name}\", .text = text_${index}, .size = sizeof text_${index}, .is_builtin = true},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}"
  "#include \"base/embedded.h\"\n\n${arrays}\nconst rw_source ${TABLE}[] = {\n${rows}    {0},\n};\n")
