uint FUN_00101149(uint param_1)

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
        do {
          iVar1 = iVar1 + 1;
          if ((int)param_1 < iVar1 * iVar1) {
            return uVar2;
          }
        } while ((int)param_1 % iVar1 != 0);
        uVar2 = 0;
      }
    }
  }
  return uVar2;
}
