add_test(NAME packaging.InstallsAProgramThatNeedsNoCheckout
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
