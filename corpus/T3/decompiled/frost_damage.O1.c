double FUN_00101149(double *param_1,int param_2)

{
  double *pdVar1;
  double dVar2;
  double dVar3;
  
  if (param_2 < 1) {
    dVar3 = 0.0;
  }
  else {
    pdVar1 = param_1 + param_2;
    dVar2 = 1.0;
    dVar3 = 0.0;
    do {
      if (2.0 <= *param_1) {
        dVar2 = 1.0;
      }
      else {
        dVar3 = dVar3 + (2.0 - *param_1) * dVar2;
        dVar2 = dVar2 + 0.5;
      }
      param_1 = param_1 + 1;
    } while (param_1 != pdVar1);
  }
  return dVar3;
}
