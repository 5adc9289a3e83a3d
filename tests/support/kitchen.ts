/** A small ALFWorld game. It is won by a hot apple on the table. */
export const KITCHEN = {
  task: 'Your task is to: put a hot apple in table.',
  help: 'Available commands: look',
  problem: `(define (problem kitchen) (:init (atLocation agent1 middle)
    (receptacleAtLocation Table_bar_1 north) (receptacleType Table_bar_1 TableType)
    (receptacleAtLocation Fridge_bar_1 south) (receptacleType Fridge_bar_1 FridgeType) (openable Fridge_bar_1)
    (receptacleAtLocation Microwave_bar_1 south) (receptacleType Microwave_bar_1 MicrowaveType) (openable Microwave_bar_1)
    (canContain TableType AppleType) (canContain TableType KnifeType) (canContain FridgeType AppleType)
    (objectType Apple_bar_1 AppleType) (inReceptacle Apple_bar_1 Table_bar_1) (objectAtLocation Apple_bar_1 north)
    (pickupable Apple_bar_1) (heatable Apple_bar_1) (coolable Apple_bar_1) (sliceable Apple_bar_1)
    (objectType Knife_bar_1 KnifeType) (inReceptacle Knife_bar_1 Table_bar_1) (pickupable Knife_bar_1))
    (:goal (and (exists (?r - receptacle) (exists (?o - object)
      (and (objectType ?o AppleType) (receptacleType ?r TableType) (isHot ?o) (inReceptacle ?o ?r)))))))`,
};

export const KITCHEN_SOLUTION = [
  'go to table 1',
  'take apple 1 from table 1',
  'go to microwave 1',
  'heat apple 1 with microwave 1',
  'go to table 1',
  'move apple 1 to table 1',
];
