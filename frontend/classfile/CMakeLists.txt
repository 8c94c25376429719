jmm_library(classfile)
target_link_libraries(jmm_classfile PUBLIC jmm_result PRIVATE MINIZIP UTFCPP)
