int FUN_00101149(int *param_1,int param_2)

{
  int local_14;
  int local_10;
  int local_c;
  
  local_14 = *param_1;
  local_10 = *param_1;
  for (local_c = 1; local_c < param_2; local_c = local_c + 1) {
    if (local_10 < 1) {
      local_10 = param_1[local_c];
    }
    else {
      local_10 = local_10 + param_1[local_c];
    }
    if (local_14 < local_10) {
      local_14 = local_10;
    }
  }
  return local_14;
}
