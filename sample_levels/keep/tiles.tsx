<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="keep" tilewidth="16" tileheight="16" tilecount="72" columns="8">
 <image source="tiles.png" width="128" height="144"/>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="200"/>
   <frame tileid="33" duration="200"/>
   <frame tileid="34" duration="200"/>
   <frame tileid="35" duration="200"/>
  </animation>
 </tile>
 <tile id="37">
  <animation>
   <frame tileid="37" duration="150"/>
   <frame tileid="38" duration="150"/>
   <frame tileid="39" duration="150"/>
  </animation>
 </tile>
 <tile id="43">
  <animation>
   <frame tileid="43" duration="400"/>
   <frame tileid="44" duration="400"/>
  </animation>
 </tile>
 <tile id="45">
  <animation>
   <frame tileid="45" duration="300"/>
   <frame tileid="46" duration="300"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Ground" type="corner" tile="1">
   <wangcolor name="Earth" color="#5cb043" tile="1" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="1" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="2" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="3" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="10" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="16" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="17" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="18" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="19" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="20" wangid="0,1,0,0,0,1,0,0"/>
  </wangset>
 </wangsets>
</tileset>
