double FUN_00101140(double param_1)

{
  int iVar1;
  double dVar2;
  
  if (0.0 < param_1) {
    iVar1 = 0x1e;
    dVar2 = param_1;
    do {
      dVar2 = (dVar2 + param_1 / dVar2) * 0.5;
      iVar1 = iVar1 + -1;
    } while (iVar1 != 0);
    return dVar2;
  }
  return 0.0;
}
