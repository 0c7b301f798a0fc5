int FUN_00101139(double param_1)

{
  int iVar1;
  
  iVar1 = 0;
  if (param_1 < 0.5) {
    return 0;
  }
  do {
    if (param_1 <= 8.0) {
      param_1 = param_1 * 0.75 - 0.125;
    }
    else {
      param_1 = param_1 * 0.25;
    }
    iVar1 = iVar1 + 1;
  } while (0.5 <= param_1);
  return iVar1;
}
