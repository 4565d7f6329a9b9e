stats: [Gracious, Sly, Bold]
fans: [{name: Cutting remark, stat: Sly, damage: 1}]
names: [Aster, Bram, Cecily, Dove, Edmund, Fern]
