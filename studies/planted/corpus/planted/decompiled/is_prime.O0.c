undefined8 FUN_00101149(int param_1)

{
  undefined8 uVar1;
  int local_c;
  
  if (param_1 < 2) {
    uVar1 = 0;
  }
  else {
    for (local_c = 2; local_c * local_c <= param_1; local_c = local_c + 1) {
      if (param_1 % local_c == 0) {
        return 0;
      }
    }
    uVar1 = 1;
  }
  return uVar1;
}
