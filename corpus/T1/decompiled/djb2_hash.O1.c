long FUN_00101139(byte *param_1)

{
  long lVar1;
  byte bVar2;
  
  bVar2 = *param_1;
  if (bVar2 != 0) {
    lVar1 = 0x1505;
    do {
      param_1 = param_1 + 1;
      lVar1 = lVar1 * 0x21 + (ulong)bVar2;
      bVar2 = *param_1;
    } while (bVar2 != 0);
    return lVar1;
  }
  return 0x1505;
}
