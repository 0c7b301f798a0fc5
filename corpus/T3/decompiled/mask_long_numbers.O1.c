void FUN_00101169(byte *param_1,int param_2)

{
  ushort **ppuVar1;
  int iVar2;
  byte bVar3;
  
  bVar3 = *param_1;
  if (bVar3 != 0) {
    ppuVar1 = __ctype_b_loc();
    iVar2 = 0;
    do {
      iVar2 = iVar2 + 1;
      if ((*(byte *)((long)*ppuVar1 + (ulong)bVar3 * 2 + 1) & 8) == 0) {
        iVar2 = 0;
      }
      if (param_2 < iVar2) {
        *param_1 = 0x23;
      }
      param_1 = param_1 + 1;
      bVar3 = *param_1;
    } while (bVar3 != 0);
  }
  return;
}
