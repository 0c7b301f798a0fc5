uint FUN_00101150(uint param_1)

{
  int iVar1;
  uint uVar2;
  
  uVar2 = 0;
  if (1 < (int)param_1) {
    if ((int)param_1 < 4) {
      uVar2 = 1;
    }
    else {
      uVar2 = param_1 & 1;
      if (uVar2 != 0) {
        iVar1 = 2;
        while (iVar1 = iVar1 + 1, iVar1 * iVar1 <= (int)param_1) {
          if ((int)param_1 % iVar1 == 0) {
            return 0;
          }
        }
      }
    }
  }
  return uVar2;
}
