# A campaign written by jmmcheck. It needs make, a shell and a C++20 compiler.
#
#     make -j4 run               builds the tests, runs each in turn and writes campaign.log
#     make run SECONDS=10        the same, with that time for each test
#
# After an interruption, the same command goes on where it stopped. To start again, remove results/.
# Then, where jmmcheck is: jmmcheck TESTS --compare campaign.log

# LSE atomics, on an Arm chip that has them.
ARCH = `grep -qw atomics /proc/cpuinfo 2>/dev/null && echo -march=armv8.1-a`

.PHONY: all run
all:

run: all
	@sh run.sh $(SECONDS)

tests-%: tests-%.cpp runtime.hpp
	$(CXX) -std=c++20 $(OPTIMISE) $(ARCH) -w -pthread -fno-exceptions $(CXXFLAGS) $< -o $@.new $(LDFLAGS)
	@mv $@.new $@
