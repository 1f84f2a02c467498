-- Returns REPEAT if the command's id is stored, such that a WAIT after this covers its move.
return obstacle_to('', ARGV[2], '')
