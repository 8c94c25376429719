#compdef jmmcheck

_arguments \
@ZSH@
  '*:test:_files -g "(#i)*.(java|mj|class|jar|litmus)"'
