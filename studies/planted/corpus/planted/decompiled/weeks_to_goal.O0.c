int FUN_00101139(long param_1,long param_2)

{
  long lVar1;
  int local_14;
  long local_10;
  
  local_14 = 0;
  for (local_10 = 0; local_10 < param_1; local_10 = local_10 + lVar1) {
    local_14 = local_14 + 1;
    lVar1 = param_2;
    if (local_14 % 5 == 0) {
      lVar1 = local_10;
      if (local_10 < 0) {
        lVar1 = local_10 + 7;
      }
      lVar1 = -(lVar1 >> 3);
    }
  }
  return local_14;
}
