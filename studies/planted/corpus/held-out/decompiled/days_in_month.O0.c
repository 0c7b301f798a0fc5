undefined8 FUN_00101149(uint param_1,uint param_2)

{
  ulong uVar1;
  
  if (param_1 < 0xc) {
    uVar1 = 1L << ((byte)param_1 & 0x3f);
    if ((uVar1 & 0xa50) != 0) {
      return 0x1e;
    }
    if ((uVar1 & 4) != 0) {
      if ((((param_2 & 3) != 0) || ((int)param_2 % 100 == 0)) && ((int)param_2 % 400 != 0)) {
        return 0x1c;
      }
      return 0x1d;
    }
  }
  return 0x1f;
}
