long FUN_00101140(byte *param_1)

{
  byte bVar1;
  long lVar2;
  
  bVar1 = *param_1;
  lVar2 = 0x1505;
  if (bVar1 != 0) {
    do {
      param_1 = param_1 + 1;
      lVar2 = lVar2 * 0x21 + (ulong)bVar1;
      bVar1 = *param_1;
    } while (bVar1 != 0);
    return lVar2;
  }
  return lVar2;
}
