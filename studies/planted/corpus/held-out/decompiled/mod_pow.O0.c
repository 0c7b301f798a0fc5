long FUN_00101139(long param_1,ulong param_2,long param_3)

{
  ulong local_28;
  long local_20;
  long local_10;
  
  local_10 = 1;
  local_20 = param_1 % param_3;
  for (local_28 = param_2; 0 < (long)local_28; local_28 = (long)local_28 >> 1) {
    if ((local_28 & 1) != 0) {
      local_10 = (local_10 * local_20) % param_3;
    }
    local_20 = (local_20 * local_20) % param_3;
  }
  return local_10;
}
