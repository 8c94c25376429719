jmm_library(engine)
target_link_libraries(jmm_engine PUBLIC jmm_solver jmm_subject PRIVATE jmm_explorer jmm_java jmm_litmus)
