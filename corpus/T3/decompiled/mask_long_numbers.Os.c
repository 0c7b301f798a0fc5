undefined8 FUN_00101169(byte *param_1,int param_2,undefined8 param_3)

{
  byte bVar1;
  ushort **ppuVar2;
  int iVar3;
  
  iVar3 = 0;
  for (; bVar1 = *param_1, bVar1 != 0; param_1 = param_1 + 1) {
    ppuVar2 = __ctype_b_loc();
    iVar3 = iVar3 + 1;
    if ((*(byte *)((long)*ppuVar2 + (ulong)bVar1 * 2 + 1) & 8) == 0) {
      iVar3 = 0;
    }
    if (param_2 < iVar3) {
      *param_1 = 0x23;
    }
  }
  return param_3;
}
