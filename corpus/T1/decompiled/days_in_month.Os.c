undefined  [16] FUN_00101149(uint param_1,uint param_2,ulong param_3)

{
  ulong uVar1;
  undefined auVar2 [16];
  
  uVar1 = 0x1f;
  if (param_1 < 0xc) {
    param_3 = 1L << ((byte)param_1 & 0x3f);
    uVar1 = 0x1e;
    if (((param_3 & 0xa50) == 0) && (uVar1 = 0x1f, param_1 == 2)) {
      if ((param_2 & 3) == 0) {
        param_3 = (long)(int)param_2 % 100 & 0xffffffff;
        uVar1 = 0x1d;
        if ((int)param_3 != 0) goto LAB_001011a1;
      }
      param_3 = (ulong)(uint)-((int)param_2 % 400);
      uVar1 = (ulong)(0x1d - ((int)param_2 % 400 != 0));
    }
  }
LAB_001011a1:
  auVar2._8_8_ = param_3;
  auVar2._0_8_ = uVar1;
  return auVar2;
}
