stats: [Arm, Leg, Head]
