add_test(NAME scripts.AWrongIncludeIsCaught
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh ${PROJECT_SOURCE_DIR}/scripts/layers)
