void FUN_00101149(undefined8 param_1,undefined8 param_2,int param_3)

{
  int local_c;
  
  for (local_c = 0; local_c < param_3; local_c = local_c + 1) {
  }
  return;
}
