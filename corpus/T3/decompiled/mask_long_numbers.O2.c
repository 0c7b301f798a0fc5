void FUN_00101170(byte *param_1,int param_2)

{
  byte bVar1;
  ushort **ppuVar2;
  int iVar3;
  
  bVar1 = *param_1;
  if (bVar1 != 0) {
    ppuVar2 = __ctype_b_loc();
    iVar3 = 0;
    do {
      iVar3 = iVar3 + 1;
      if ((*(byte *)((long)*ppuVar2 + (ulong)bVar1 * 2 + 1) & 8) == 0) {
        iVar3 = 0;
      }
      if (param_2 < iVar3) {
        *param_1 = 0x23;
      }
      bVar1 = param_1[1];
      param_1 = param_1 + 1;
    } while (bVar1 != 0);
  }
  return;
}
