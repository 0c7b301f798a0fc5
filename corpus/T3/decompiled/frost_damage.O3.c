double FUN_00101150(double *param_1,int param_2)

{
  double *pdVar1;
  double dVar2;
  double dVar3;
  double dVar4;
  
  if (param_2 < 1) {
    return 0.0;
  }
  dVar4 = 0.0;
  pdVar1 = param_1 + param_2;
  dVar2 = 1.0;
  do {
    while (dVar3 = *param_1, 2.0 <= dVar3) {
      dVar2 = 1.0;
      param_1 = param_1 + 1;
      if (param_1 == pdVar1) {
        return dVar4;
      }
    }
    param_1 = param_1 + 1;
    dVar3 = (2.0 - dVar3) * dVar2;
    dVar2 = dVar2 + 0.5;
    dVar4 = dVar4 + dVar3;
  } while (param_1 != pdVar1);
  return dVar4;
}
