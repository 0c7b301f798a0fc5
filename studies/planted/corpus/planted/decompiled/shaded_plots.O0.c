int FUN_00101149(long param_1,int param_2)

{
  int local_14;
  int local_10;
  int local_c;
  
  local_14 = 0;
  for (local_10 = 0; local_10 < param_2; local_10 = local_10 + 1) {
    for (local_c = 1; local_c < param_2; local_c = local_c + 1) {
      if (local_10 + 1 <
          *(int *)(param_1 + (long)(local_c + local_10 * param_2) * 4 + -4) -
          *(int *)(param_1 + (long)(local_c + local_10 * param_2) * 4)) {
        local_14 = local_14 + 1;
      }
    }
  }
  return local_14;
}
