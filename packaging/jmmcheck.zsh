#compdef jmmcheck

_arguments \
  '*--model[memory models]:model:{_alternative "models\:model\:_sequence compadd - sc tso arm jmm" "files\:model\:_files -g \*.cat"}' \
  '--test[one test of a file that has several]:name:' \
  '*--source-path[where to look for other classes]:folders:_dir_list' \
  '--fail-on-race[count a data race as a violation]' \
  '--target[the mapping for a .cat model or --emit]:target:(java x86 arm)' \
  '*--variant[variants of a .cat model]:names:' \
  '*-I[where to look for included .cat files]:folder:_directories' \
  '--unroll[rounds of a loop, and depth of a recursion]:rounds:' \
  '--shrink[rounds left of a long counted loop]:rounds:' \
  '--timeout[time for each test]:seconds:' \
  '--format[output format]:format:(text json herd)' \
  '--all[never shorten a table or a trace]' \
  '--traces[add traces to JSON]' \
  '--why[show how a condition can be met, or why not]:condition:' \
  '--fix[print the cheapest repairs as diffs]' \
  '--patch[print only one repair, for git apply]' \
  '--html[write a self-contained report]:file:_files' \
  '--emit[print a harness, a test, instructions or a graph]:what:(cpp java litmus asm dot)' \
  '*--run[also run the test here]:back end:_sequence compadd - native jvm' \
  '--seconds[how long to run each test]:seconds:' \
  '--compare[compare the output of a harness]:file:_files' \
  '(-j --jobs)'{-j,--jobs}'[tests to check at once]:count:' \
  '--shard[one slice of a batch]:I/N:' \
  '(- *)'{-h,--help}'[print the options]' \
  '(- *)--version[print the versions of jmmcheck and Z3]' \
  '*:test:_files -g "*.(java|mj|litmus)"'
