long FUN_00101139(byte *param_1)

{
  byte *local_20;
  long local_10;
  
  local_10 = 0x1505;
  for (local_20 = param_1; *local_20 != 0; local_20 = local_20 + 1) {
    local_10 = (ulong)*local_20 + local_10 * 0x21;
  }
  return local_10;
}
