int FUN_00101139(uint param_1)

{
  uint local_1c;
  int local_c;
  
  local_c = 0;
  for (local_1c = param_1; local_1c != 0; local_1c = local_1c >> 1) {
    local_c = local_c + (local_1c & 1);
  }
  return local_c;
}
