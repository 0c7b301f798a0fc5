int FUN_00101159(long param_1,int param_2,int param_3)

{
  int local_10;
  int local_c;
  
  local_10 = 0;
  for (local_c = 0; local_c < param_2; local_c = local_c + 1) {
    local_10 = local_10 * 3;
    if (local_10 < 0) {
      local_10 = local_10 + 3;
    }
    *(int *)(param_1 + (long)local_c * 4) = *(int *)(param_1 + (long)local_c * 4) + (local_10 >> 2);
    if (param_3 < *(int *)(param_1 + (long)local_c * 4)) {
      local_10 = *(int *)(param_1 + (long)local_c * 4) - param_3;
    }
    else {
      local_10 = 0;
    }
    *(int *)(param_1 + (long)local_c * 4) = *(int *)(param_1 + (long)local_c * 4) - local_10;
  }
  return local_10;
}
