int FUN_00101139(char *param_1)

{
  char *local_20;
  int local_10;
  int local_c;
  
  local_10 = 1;
  local_c = 0;
  local_20 = param_1;
  if (*param_1 == '-') {
    local_10 = -1;
    local_20 = param_1 + 1;
  }
  for (; ('/' < *local_20 && (*local_20 < ':')); local_20 = local_20 + 1) {
    local_c = *local_20 + -0x30 + local_c * 10;
  }
  return local_10 * local_c;
}
