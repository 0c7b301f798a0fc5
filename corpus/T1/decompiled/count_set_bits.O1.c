int FUN_00101139(uint param_1)

{
  int iVar1;
  
  if (param_1 != 0) {
    iVar1 = 0;
    do {
      iVar1 = iVar1 + (param_1 & 1);
      param_1 = param_1 >> 1;
    } while (param_1 != 0);
    return iVar1;
  }
  return 0;
}
