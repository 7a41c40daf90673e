<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="48" tileheight="32" tilecount="3" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="32" height="32" source="door.png"/>
 </tile>
 <tile id="1">
  <image width="48" height="8" source="plank.png"/>
 </tile>
 <tile id="2">
  <image width="32" height="8" source="raft.png"/>
 </tile>
</tileset>
