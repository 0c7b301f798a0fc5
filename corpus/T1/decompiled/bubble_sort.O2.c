void FUN_00101160(undefined8 *param_1,int param_2)

{
  undefined8 *puVar1;
  int iVar2;
  int iVar3;
  
  if (1 < param_2) {
    do {
      for (; param_2 < 2; param_2 = param_2 + -1) {
      }
      puVar1 = param_1;
      do {
        iVar2 = (int)*puVar1;
        iVar3 = (int)((ulong)*puVar1 >> 0x20);
        if (iVar3 < iVar2) {
          *puVar1 = CONCAT44(iVar2,iVar3);
        }
        puVar1 = (undefined8 *)((long)puVar1 + 4);
      } while (puVar1 != (undefined8 *)((long)param_1 + (ulong)(param_2 - 2) * 4 + 4));
      param_2 = param_2 + -1;
    } while (param_2 != 1);
  }
  return;
}
