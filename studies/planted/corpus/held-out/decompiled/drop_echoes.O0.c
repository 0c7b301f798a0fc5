int FUN_00101159(long param_1,int param_2,int param_3)

{
  int local_10;
  int local_c;
  
  local_10 = 0;
  for (local_c = 0; local_c < param_2; local_c = local_c + 1) {
    if ((local_10 == 0) ||
       (local_10 + param_3 <=
        *(int *)(param_1 + (long)local_c * 4) - *(int *)(param_1 + (long)local_10 * 4 + -4))) {
      *(undefined4 *)((long)local_10 * 4 + param_1) = *(undefined4 *)((long)local_c * 4 + param_1);
      local_10 = local_10 + 1;
    }
  }
  return local_10;
}
