long FUN_00101139(byte *param_1)

{
  long lVar1;
  
  lVar1 = 0x1505;
  for (; *param_1 != 0; param_1 = param_1 + 1) {
    lVar1 = lVar1 * 0x21 + (ulong)*param_1;
  }
  return lVar1;
}
